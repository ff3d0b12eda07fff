"""Missing and doubtful annotations by truncated SVD (Khatri 2005), and their validation."""

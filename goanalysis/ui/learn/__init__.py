"""The steps of the Learn page. Each works on the toy, with the functions that real data gets."""

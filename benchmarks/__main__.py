"""Every speed figure of docs/speed.md, peers included. About 50 minutes on two idle cores.

pip install -e '.[bench]' && python -m benchmarks
"""

import subprocess
import sys

for name in ("reading", "prediction", "similarity", "dashboard", "crowd"):
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)

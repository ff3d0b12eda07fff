"""Starting the dashboard, from a clone or from an installed package."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from goanalysis.model.errors import InputError
from goanalysis.model.links import LOOPBACK


def serve(port: int | None, host: str, public_url: str | None) -> None:
    from streamlit.web import cli  # Half a second that the other commands need not pay.

    package = Path(__file__).parents[1]
    folder = package / "_app" if (package / "_app").is_dir() else package.parent
    # The settings beside app.py outrank those of the working directory.
    options = [f"--server.address={host}", *([f"--server.port={port}"] if port else [])]
    if public_url:
        url = urlsplit(public_url)
        if url.scheme not in ("http", "https") or not url.hostname:
            raise InputError("--public-url must be a whole address, as in https://go.example.org.")
        os.environ["GOANALYSIS_PUBLIC_URL"] = public_url
        options += [f"--server.allowedHosts={name}" for name in (url.hostname, *LOOPBACK)]
        options += [
            f"--server.corsAllowedOrigins={url.scheme}://{url.netloc}",
            "--server.headless=true",
        ]
        options += [f"--server.baseUrlPath={url.path.strip('/')}"]
    elif host not in LOOPBACK:
        raise InputError("--host needs --public-url: the address that visitors will open.")
    cli.main(["run", str(folder / "app.py"), *options])

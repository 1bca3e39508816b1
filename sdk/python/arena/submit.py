"""Sends a bot's folder to a served contest, and prints the verdict. It needs only Python."""

import argparse
import json
import os
import pathlib
import re
import secrets
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Iterator
from typing import Any, Optional

MAX_UPLOAD_SIZE = 128 * 2**20
MAX_FAILED_CHECKS = 4
# A server loses nothing when it restarts, so this waits for it that many seconds.
RESTART_TIMEOUT = 60
# The exit statuses are those of `arena submit`.
REJECTED, BAD_INPUT, SERVER_FAULT = 1, 2, 3


class SubmitError(Exception):
    def __init__(self, message: str, status: int = BAD_INPUT, may_pass: bool = False) -> None:
        super().__init__(message)
        self.status = status
        self.may_pass = may_pass


class NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirection would take the team's token to another server."""

    def redirect_request(self, *_arguments: Any, **_keywords: Any) -> None:
        return None


class Server:
    def __init__(self, link: str, token: str) -> None:
        link = link.strip().strip("'\"")
        if not link:
            raise SubmitError("give your team's link, from its page: python submit.py LINK")
        try:
            parts = urllib.parse.urlsplit(link if "://" in link else "http://" + link)
        except ValueError:
            parts = urllib.parse.urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise SubmitError("that is not the link of a team. Copy it from your team's page.")
        path = parts.path.rstrip("/").removesuffix("/team")
        self.address = f"{parts.scheme}://{parts.netloc}{path}/"
        self.token = parts.fragment.partition("token=")[2] or token.strip()
        if not re.fullmatch("[A-Za-z0-9]+", self.token):
            raise SubmitError("there is no token, or it is garbled. Give your team's whole link.")
        is_local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        proxies = urllib.request.ProxyHandler({} if is_local else None)
        self.opener = urllib.request.build_opener(NoRedirects, proxies)

    def request(self, path: str, form: Optional[tuple[str, bytes]] = None) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self.token}"}
        if form:
            headers["Content-Type"] = f"multipart/form-data; boundary={form[0]}"
        request = urllib.request.Request(self.address + path, form[1] if form else None, headers)
        try:
            with self.opener.open(request, timeout=60) as response:
                status, body = response.status, response.read()
        except urllib.error.HTTPError as error:
            status, body = error.code, error.read()
        except (OSError, ValueError) as error:
            raise self.unreachable(str(getattr(error, "reason", error))) from None
        try:
            reply = dict(json.loads(body))
        except (TypeError, ValueError):
            reply = {}
        if "error" in reply:
            fault = SERVER_FAULT if status >= 500 else BAD_INPUT
            raise SubmitError(f"the server refuses: {reply['error']}", fault, status in (429, 503))
        if status >= 502:
            raise self.unreachable(f"status {status}")
        if "verdict" not in reply:
            raise SubmitError(
                f"{self.address} does not answer as an arena does (status {status}). "
                "Check the address, and whether it starts with https://."
            )
        return reply

    def unreachable(self, reason: str) -> SubmitError:
        return SubmitError(
            f"{self.address} cannot be reached ({reason}). "
            "Check the address and the network, and try again.",
            SERVER_FAULT,
            may_pass=True,
        )


def files_in(folder: pathlib.Path, is_top: bool = True) -> Iterator[pathlib.Path]:
    """Leaves out hidden files, links, the kit, caches and virtual environments."""
    for path in sorted(folder.iterdir()):
        is_kit = is_top and path.name in ("arena", "arena-kit", "submit.py", "README.md")
        if is_kit or path.name.startswith(".") or path.name == "__pycache__" or path.is_symlink():
            continue
        if path.is_file():
            yield path
        elif not any((path / mark).exists() for mark in ("pyvenv.cfg", ".arena-ignore")):
            yield from files_in(path, is_top=False)


def form_of(folder: pathlib.Path) -> tuple[str, bytes]:
    paths = list(files_in(folder))
    if sum(path.stat().st_size for path in paths) > MAX_UPLOAD_SIZE:
        largest = max(paths, key=lambda path: path.stat().st_size)
        raise SubmitError(f"the folder holds more than 128 MiB. The largest file is {largest}.")
    boundary = secrets.token_hex(20)
    parts = []
    for path in paths:
        name = path.relative_to(folder).as_posix()
        if re.search('["\r\n]', name):
            raise SubmitError(f"the name {name!r} has a quote or a line break. Rename the file.")
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"'
        parts += [head.encode(errors="replace"), b"\r\n\r\n", path.read_bytes(), b"\r\n"]
    return boundary, b"".join(parts) + f"--{boundary}--\r\n".encode()


def wait_for_verdict(server: Server, upload: dict[str, Any]) -> dict[str, Any]:
    last_reply, pause = time.monotonic(), 0.05
    while not upload["verdict"]:
        if upload.get("failed_checks", 0) >= MAX_FAILED_CHECKS:
            raise SubmitError(
                f"the server has upload {upload['number']}, but cannot check it at the moment. It "
                "keeps trying, and your team's page will show the verdict. Tell the organiser.",
                SERVER_FAULT,
            )
        time.sleep(pause := min(pause + 0.05, 1.0))
        try:
            upload = server.request(f"api/upload?number={upload['number']}")
            last_reply = time.monotonic()
        except SubmitError as error:
            if not error.may_pass or time.monotonic() > last_reply + RESTART_TIMEOUT:
                raise
    return upload


def show(text: str) -> None:
    """The server's text must send no command to the terminal, and must print in any code page."""
    plain = "".join(one if one.isprintable() or one == "\n" else ascii(one)[1:-1] for one in text)
    encoding = sys.stdout.encoding or "ascii"
    print(plain.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def submit(folder: pathlib.Path, link: str) -> int:
    server = Server(link, os.environ.get("ARENA_TOKEN", ""))
    upload = server.request("api/upload", form_of(folder))
    show(f"The server has it as upload {upload['number']}, and is checking it.")
    upload = wait_for_verdict(server, upload)
    show(f"{upload['name']}: {upload['verdict']}\n  " + upload["detail"].replace("\n", "\n  "))
    in_play = upload["number_in_play"]
    if in_play is None:
        show("Your team has no bot in play yet.")
    else:
        show(f"Upload {in_play} {'stays' if in_play < upload['number'] else 'is'} in play.")
    if in_play is not None and upload["after_freeze"]:
        show("The entries for the finals are frozen, so this is for practice.")
    return {"ok": 0, "not-checked": SERVER_FAULT}.get(upload["verdict"], REJECTED)


def main(folder: pathlib.Path) -> int:
    parser = argparse.ArgumentParser(description="Send this folder to a contest.")
    parser.add_argument(
        "link",
        nargs="?",
        default=os.environ.get("ARENA_SERVER", ""),
        help="your team's link, in quotes (default: the variables ARENA_SERVER and ARENA_TOKEN)",
    )
    try:
        return submit(folder, parser.parse_args().link)
    except SubmitError as error:
        show(f"error: {error}")
        return error.status
    except OSError as error:
        show(f"error: {error}. Check that you may read the bot's files.")
        return BAD_INPUT

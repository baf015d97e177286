"""The response headers of the reference client's files."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from wsgiref.headers import Headers

from django.utils.csp import CSP, build_policy

PUBLIC_DIRECTORY = Path(__file__).resolve().parent / "public"

CONTENT_SECURITY_POLICY: dict[str, list[str]] = {
    "default-src": [CSP.NONE],
    "script-src": [CSP.SELF],
    "style-src": [CSP.SELF],
    "img-src": [CSP.SELF],
    "connect-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.NONE],
    "frame-ancestors": [CSP.NONE],
    # With these, innerHTML and the other HTML sinks throw, so no text can become markup.
    "require-trusted-types-for": ["'script'"],
    "trusted-types": [CSP.NONE],
}


@cache
def compute_release_digest(directory: Path) -> str:
    """Return a digest of the files in `directory`. Modification times are unusable: packaging often normalizes them."""
    digest = sha256()
    for file in sorted(directory.rglob("*")):
        if file.is_file():
            digest.update(file.relative_to(directory).as_posix().encode() + sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def add_page_headers(headers: Headers, path: str, url: str) -> None:
    """Add the web client's headers. WhiteNoise calls this once for each static file, including the admin's."""
    if not Path(path).resolve().is_relative_to(PUBLIC_DIRECTORY):
        return
    release = compute_release_digest(PUBLIC_DIRECTORY)
    headers[CSP.HEADER_ENFORCE.value] = build_policy(CONTENT_SECURITY_POLICY)
    # Every page load revalidates every file, and an upgrade changes all the ETags at once.
    headers["Cache-Control"] = "no-cache"
    headers["ETag"] = f'"{release}"'
    # The only response header of its own modules that a page can read. See js/boot.js.
    headers["Server-Timing"] = f'release;desc="{release}"'

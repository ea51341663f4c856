"""Print the Binder link and badge of each edition, for this checkout's git remote."""

import re
import subprocess
import sys
from pathlib import Path

LESSON = "01_multivariable_regression.ipynb"
REMOTE = re.compile(r"(?:^|[@/])(github|gitlab)\.com(?::\d+)?[:/]([\w.-]+/[\w./-]+?)(?:\.git)?/?$")


def git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], capture_output=True, text=True).stdout.strip()


def main() -> None:
    remotes = git("remote").split()
    if not remotes:
        sys.exit(
            "There is no git remote. Push the course to a public repository on GitHub or GitLab, "
            "add it with `git remote add origin ADDRESS`, and run this again."
        )
    name = "origin" if "origin" in remotes else remotes[0]
    match = REMOTE.search(git("remote", "get-url", name))
    if not match:  # the address is not repeated, since it may hold a password
        sys.exit(f"The remote '{name}' is not on GitHub or GitLab, where Binder could fetch it.")
    host, path = match.groups()
    repository = f"gh/{path}" if host == "github" else f"gl/{path.replace('/', '%2F')}"
    for lesson in Path("notebooks", LESSON), *sorted(Path("notebooks").glob(f"*/{LESSON}")):
        link = f"https://mybinder.org/v2/{repository}/HEAD?urlpath=lab/tree/{lesson.as_posix()}"
        print(f"{link}\n[![Launch on Binder](https://mybinder.org/badge_logo.svg)]({link})\n")


if __name__ == "__main__":
    main()

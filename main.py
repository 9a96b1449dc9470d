"""Start Upcard from a checkout: the same command as the installed `upcard`."""

from ui.cli import main

if __name__ == "__main__":
    main()

"""`python -m skirmish`."""

from skirmish.cli import main

if __name__ == "__main__":
    main()

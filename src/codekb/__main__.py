"""`python -m codekb`."""

from codekb.cli import main

if __name__ == "__main__":
    main()

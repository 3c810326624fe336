"""`python -m bot` is the same as `touchline`."""

from bot.cli import main

if __name__ == "__main__":
    main()

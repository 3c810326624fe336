"""Running the bot for months: its process, its log, its disk and a check of its set-up."""

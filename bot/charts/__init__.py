"""Pictures for cards. Each module has a function that draws on a figure; none imports matplotlib when it loads."""

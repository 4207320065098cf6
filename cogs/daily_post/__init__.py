"""The daily post: one public message a day, in the servers that asked for it."""

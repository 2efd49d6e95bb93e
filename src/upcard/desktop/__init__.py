"""The desktop app. It draws and listens; the rules and the statistics are in the layers below."""

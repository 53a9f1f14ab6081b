"""What a source says that it depends on. The SDK reads this to pack, and the server to install."""

# Starts each line that warns about a source, in a Run's log and in a failure's message.
WARNING = "warning: "

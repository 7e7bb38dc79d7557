"""What every screen is built from: commands, keys, colors, text, lists, forms and dialogs."""

"""The live preview: the report and the card in a browser, made again whenever a file is saved."""

"""The site: the studio as files that any web host can serve, with Python in the browser."""

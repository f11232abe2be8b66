"""The language server: the protocol in, a question about a file, a view out."""

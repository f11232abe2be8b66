"""JSON and YAML as plain data: reading it with places, checking it against a schema, writing it."""

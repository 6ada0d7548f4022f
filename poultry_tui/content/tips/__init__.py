"""The rules that a mission can teach, each at the moment when it first matters."""

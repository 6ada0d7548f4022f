"""Making scenarios: generating a map, and changing a file step by step."""

"""What players share: accounts, tables and ratings."""

"""The home page, a table's pages and the rest of the API. They draw on the features."""

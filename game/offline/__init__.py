"""What runs in the browser, under Pyodide, when there is no server. Pure."""

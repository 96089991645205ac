"""One folder for each feature, with its own logic, views, API, URLs, admin and jobs."""

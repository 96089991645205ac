"""Tables in the database: the log, and the models that are kept in step with it."""

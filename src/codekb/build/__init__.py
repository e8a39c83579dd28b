"""Run the dbt project: lock, extract, model, test and publish."""

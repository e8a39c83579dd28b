"""Publish a graph to PostgreSQL or Supabase, into the tables of the specifications."""

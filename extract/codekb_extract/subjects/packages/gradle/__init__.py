"""Gradle builds. Scripts are read and never run; SQL fills in what one file takes from another."""

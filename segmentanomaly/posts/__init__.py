"""Auditing a forum."""

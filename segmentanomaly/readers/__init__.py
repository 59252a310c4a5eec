"""Files in, documents and tables out."""

"""A PDF as Markdown. Only `process` may be imported outside the worker, since the rest loads PDFium."""

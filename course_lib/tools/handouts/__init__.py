"""`course handouts`: the executed lessons as a site, PDFs and slides. `build.py` is the way in."""

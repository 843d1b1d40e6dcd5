"""`export`: a problem as an archive that a judge takes."""

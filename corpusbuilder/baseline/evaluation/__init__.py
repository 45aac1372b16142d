"""The one evaluation that every model goes through."""

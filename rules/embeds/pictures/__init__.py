"""Every picture: a fight's map or line, and charts. `scene` says what one viewer may see of a fight."""

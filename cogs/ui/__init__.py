"""What the cogs share: answering, buttons, forms, autocomplete, uploads and the tracker."""

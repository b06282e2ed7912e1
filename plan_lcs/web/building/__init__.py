"""Bots that are built on the page. The browser keeps each one, and sends it whole with every request."""

"""The HTTP routes. Those under /screen are for our own screens, and may change with them."""

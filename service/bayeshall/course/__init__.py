"""What a signed-in person may do. The API, the pages and the command line are doors onto these modules."""

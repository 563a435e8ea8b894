"""What makes the generated parts of docs/, and the tests that keep the manual true."""

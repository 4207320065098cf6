"""Scripts that remake files of this project: the dice pictures and the catalogues."""

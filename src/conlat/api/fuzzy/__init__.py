"""The functions of `conlat.fuzzy`."""

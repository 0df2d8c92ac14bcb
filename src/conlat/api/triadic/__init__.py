"""The functions of `conlat.triadic`."""

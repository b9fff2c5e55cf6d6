# Makes the table of primitive tori from that of the grids. Besides 3, a torus's primitive periods
# are those of the grids that 3 does not divide, and it has each root twice.
BEGIN { FS = "," }
NR == 1 { print; print "3,3,4" }
NR > 1 && ($1 + 1) % 3 != 0 { printf "%.0f,%.0f,%.0f\n", $1 + 1, $1 + 1, 2 * $3 }

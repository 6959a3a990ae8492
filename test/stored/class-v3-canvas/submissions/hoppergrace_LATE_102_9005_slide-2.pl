use strict;

while (<>) {
    my ($direction, $side, @cells) = /\w+/g;
    for my $lane (0 .. $side - 1) {
        my @places = map { $direction =~ /UP|DOWN/ ? $_ * $side + $lane : $lane * $side + $_ } 0 .. $side - 1;
        @places = reverse @places if $direction =~ /RIGHT|DOWN/;
        my $line = join " ", grep { $_ } @cells[@places];
        $line =~ s/\b(\d+) \1\b/2 * $1/ge;
        @cells[@places] = (split(" ", $line), (0) x $side);
    }
    print join("|", map { join " ", splice @cells, 0, $side } 1 .. $side), "\n";
}
print "

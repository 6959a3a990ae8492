open my $cases, "<", "input.txt" or die "input.txt: $!";
print while <$cases>;

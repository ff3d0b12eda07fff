from goanalysis.cli import main

main(prog_name="goanalysis")

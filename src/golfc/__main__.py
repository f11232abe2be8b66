from golfc.cli import main

main()

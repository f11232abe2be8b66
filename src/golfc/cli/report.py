import click

from golfc import workbench
from golfc.cli.options import course_argument, tee_option, write_or_print
from golfc.describe.text import plain
from golfc.host.courses import open_course
from golfc.terminal.text import say


@click.command("report", short_help="Write a web page that shows how a course plays.")
@course_argument
@click.option(
    "-o", "--output", metavar="OUT.html", required=True, help="The page; - for standard output."
)
@tee_option
def command(course: str, output: str, tee: str | None) -> None:
    """Write a web page of charts and maps that show how a course plays."""
    # This also keeps a slip of the hand from writing over the course.
    if output != "-" and not output.lower().endswith((".html", ".htm")):
        raise click.UsageError("The report is a web page, so its name must end in .html.")
    opened = open_course(course, warnings=True)
    page = workbench.report_page(opened.survey, tee, opened.diagnostics)
    write_or_print(output, page.encode())
    if output != "-":
        say(plain(f"Wrote {output}. Open it in a browser."), err=True)

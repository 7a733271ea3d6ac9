from tests.doc_examples import run_page


def test_the_tutorial_shows_what_a_student_gets(server, tmp_path):
    assert run_page("docs/tutorial.md", server, server.add_user("tutorial-reader"), tmp_path) > 60

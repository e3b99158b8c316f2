package web

import "testing"

func TestAnUploadInABrowser(t *testing.T) {
	slow(t)
	s := newSchool(t)
	boss, ana := s.user("boss", true), s.user("Ana Pop", false, "9A")
	s.user("Dan Rus", false, "9A")
	s.user("Ion Toma", false, "9A")
	s.user("Ana Pop", false, "9B")
	s.user("Eva Dima", false, "9B")
	s.assign("Tema", "9A")
	download := string(zipped(
		"Ana Pop/double.c", right, "Dan Rus/tema.docx", "text", "Eva Dima/double.c", half,
		"Ion Toma/Tema 2/Version 1/p2.c", half, "main.c", right,
	))
	teacher := s.browser()
	teacher.open("/signin")
	teacher.fill("#name", boss.name, "#password", boss.password)
	teacher.click("button.main")
	upload := func() {
		teacher.open(marksPage + "?lang=ro")
		teacher.upload("tema.zip", download)
		teacher.click("form[enctype] button.main")
	}
	upload()
	teacher.look("upload-choices", "din altă clasă are acest nume", "neevaluat")
	teacher.fill(`[name="owner Ana Pop"]`, ana.value(), `[name="owner Eva Dima"]`, ana.value(), `[name^="problem "]`, "double")
	teacher.click("button.main")
	teacher.look("upload-twice", "ar primi atât")
	teacher.fill(`[name="owner Eva Dima"]`, "later")
	teacher.click("button.main")
	s.settle()

	// Going back and sending the form again adds nothing.
	upload()
	teacher.look("upload-remembered", "Alegere reținută")
	teacher.click("button.main")
	teacher.read(`history.back(); ""`)
	teacher.see("Alegere reținută")
	teacher.open(teacher.read("location.pathname"))
	teacher.click("button.main")
	teacher.look("uploads", "Elevi: 3. Surse: 2.", "neatribuite unui elev: 1")
	boss.wantMarks("Ana Pop (ana.pop),10", "Ion Toma,5.5")

	teacher.click(`[value="take back"]`)
	teacher.look("upload-take-back", "Ion Toma")
	teacher.click("button.main")
	teacher.see("Arhiva a fost retrasă")
	s.want(404, ana.get("/submissions/1"))
}

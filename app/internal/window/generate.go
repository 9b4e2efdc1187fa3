package window

import "unmask/app/internal/ui"

type generateView struct {
	shell   *shell
	gallery *ui.Gallery
}

func newGenerateView(s *shell) *generateView {
	return &generateView{shell: s, gallery: ui.NewGallery(120, nil)}
}

func (v *generateView) page() page { return page{content: v.gallery, focus: v.gallery} }

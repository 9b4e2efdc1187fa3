//go:build !headless && cgo

package filedialog

/*
#cgo pkg-config: gtk+-3.0
#include <stdlib.h>
#include <gtk/gtk.h>
#include <gdk/gdkx.h>

// The window is an X11 one even under Wayland, and only another can be tied to it.
// This has to come before the library starts GTK, which it does at import.
__attribute__((constructor)) static void prefer_x11(void) { gdk_set_allowed_backends("x11,*"); }

typedef struct {
	unsigned long owner;
	char *title, *folder, *all_files;
	guint signal;
	gulong hook;
} attachment;

// The library's pattern for any file is *.*, which misses names with no dot.
static void widen(gpointer filter, gpointer name) {
	if (g_strcmp0(gtk_file_filter_get_name(filter), name) == 0) gtk_file_filter_add_pattern(filter, "*");
}

// realized sees each widget just before it is first shown.
static gboolean realized(GSignalInvocationHint *hint, guint n, const GValue *args, gpointer data) {
	attachment *a = data;
	GtkWidget *dialog = g_value_get_object(args);
	if (!GTK_IS_FILE_CHOOSER_DIALOG(dialog)) return TRUE;

	// The library drops the title, and where a dialog for a folder is to start.
	if (*a->title) gtk_window_set_title(GTK_WINDOW(dialog), a->title);
	if (*a->folder && gtk_file_chooser_get_action(GTK_FILE_CHOOSER(dialog)) == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER)
		gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), a->folder);
	gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
	GSList *filters = gtk_file_chooser_list_filters(GTK_FILE_CHOOSER(dialog));
	g_slist_foreach(filters, widen, a->all_files);
	g_slist_free(filters);

	GdkDisplay *display = gtk_widget_get_display(dialog);
	GdkWindow *owner = a->owner && GDK_IS_X11_DISPLAY(display) ? gdk_x11_window_foreign_new_for_display(display, a->owner) : NULL;
	if (owner) {
		GdkWindow *window = gtk_widget_get_window(dialog);
		gdk_window_set_transient_for(window, owner);
		// The user's clicks went to another toolkit, so GTK's idea of the last one is
		// old, and a window manager would deny the dialog the keyboard.
		gdk_x11_window_set_user_time(window, gdk_x11_get_server_time(window));
		g_object_set_data_full(G_OBJECT(dialog), "owner", owner, g_object_unref);
	}
	return TRUE;
}

static attachment *attach(unsigned long owner, char *title, char *folder, char *all_files) {
	attachment *a = g_new(attachment, 1);
	g_type_class_ref(GTK_TYPE_WIDGET); // its signals exist only from here on
	*a = (attachment){owner, title, folder, all_files, g_signal_lookup("realize", GTK_TYPE_WIDGET)};
	a->hook = g_signal_add_emission_hook(a->signal, 0, realized, a, NULL);
	return a;
}

static void detach(attachment *a) {
	g_signal_remove_emission_hook(a->signal, a->hook);
	// Nothing runs GTK's loop between dialogs, so the last one must leave the screen now.
	if (gdk_display_get_default()) gdk_display_sync(gdk_display_get_default());
	free(a->title);
	free(a->folder);
	free(a->all_files);
	g_free(a);
}
*/
import "C"

// attach has the next dialog made transient for its owner. The library gives no
// access to the dialog, so a hook on GTK's signals waits for it.
func (d request) attach() (detach func()) {
	a := C.attach(C.ulong(d.owner), C.CString(d.Title), C.CString(d.Folder), C.CString(allFiles))
	return func() { C.detach(a) }
}

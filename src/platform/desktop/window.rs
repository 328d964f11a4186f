//! What a program with a window needs of the system, beyond what Bevy gives it.

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WINIT_WINDOWS, WinitUserEvent},
};

use crate::text::{Language, Text, t};

pub(crate) fn system_language() -> Option<Language> {
    first_spoken(sys_locale::get_locales())
}

/// The first of the user's languages that the lab speaks. The locale `C` asks for no translation.
fn first_spoken(tags: impl Iterator<Item = String>) -> Option<Language> {
    tags.take_while(|tag| tag != "C" && tag != "POSIX").find_map(|tag| Language::from_tag(&tag))
}

/// Gives a resting window a frame, from any thread.
#[derive(Clone)]
pub(crate) struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl Waker {
    pub(crate) fn of(world: &World) -> Self {
        Self(world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()))
    }

    pub(crate) fn wake(&self) {
        // This fails only once the window has closed.
        self.0.iter().for_each(|proxy| _ = proxy.send_event(WinitUserEvent::WakeUp));
    }
}

/// Only the main thread sees the windows.
pub(super) fn with_window<R>(entity: Entity, read: impl FnOnce(&winit::window::Window) -> R) -> Option<R> {
    WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity).map(|window| read(window)))
}

pub(crate) fn is_minimised(window: Entity) -> bool {
    with_window(window, winit::window::Window::is_minimized).flatten().unwrap_or(false)
}

/// Whether anyone can read standard error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Console {
    Kept,
    #[cfg_attr(not(windows), allow(dead_code, reason = "only Windows makes a console of its own"))]
    Closed,
}

impl Console {
    /// Closes the console that Windows makes for a program that is started by a click. Being a console program is
    /// what makes a shell wait for the other commands, and see their status.
    pub(crate) fn close_if_own() -> Self {
        #[cfg(windows)]
        #[expect(unsafe_code, reason = "the standard library cannot leave a console")]
        {
            use std::io::{self, IsTerminal};

            use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
            // SAFETY: the list has room for the one process that is asked for, and `FreeConsole` takes nothing.
            if io::stderr().is_terminal() && unsafe { GetConsoleProcessList(&mut 0, 1) == 1 && FreeConsole() != 0 } {
                return Self::Closed;
            }
        }
        Self::Kept
    }
}

/// Shows a failure in a message box, for a program that has neither a window nor a console.
pub(crate) fn alert(failure: &Text) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
    dialog.set_title(t!("files-program-name")).set_description(failure.to_string()).show();
}

/// On macOS, Quit in the program's menu and its Cmd+Q end the program at once. This makes them ask the window to
/// close. Call it on the main thread, once the window is open.
pub(crate) fn quit_by_closing() {
    #[cfg(target_os = "macos")]
    #[expect(unsafe_code, reason = "Bevy passes on no way to change winit's menu")]
    {
        use objc2::{MainThreadMarker, sel};
        let app = MainThreadMarker::new().map(objc2_app_kit::NSApplication::sharedApplication);
        let Some(menu) = app.and_then(|app| app.mainMenu()?.itemArray().firstObject()?.submenu()) else { return };
        for item in menu.itemArray().to_vec().iter().filter(|item| item.action() == Some(sel!(terminate:))) {
            // SAFETY: `performClose:` is an action of every window, and takes the sender as `terminate:` does.
            unsafe { item.setAction(Some(sel!(performClose:))) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_language_that_the_lab_speaks_is_taken() {
        for (tags, spoken) in
            [("kk-KZ ru-RU en-US", Some("ru")), ("en-GB ru", Some("en")), ("C ru", None), ("de", None)]
        {
            assert_eq!(first_spoken(tags.split(' ').map(String::from)).map(Language::tag), spoken, "{tags}");
        }
    }
}

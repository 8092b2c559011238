// The page's language.

export const language = document.documentElement.lang;

/** The teacher's, which holds until the student chooses one. */
export const courseLanguage = document.querySelector("meta[name=course-language]")?.content ?? "en";

export const say = (english, italian) => (language === "it" ? italian : english);

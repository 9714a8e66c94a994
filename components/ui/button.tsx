import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "border-accent bg-accent text-white hover:bg-accent-dark",
  secondary: "border-slate-400/70 bg-white text-ink hover:bg-paper",
  quiet: "border-transparent text-accent hover:bg-accent-soft",
  danger: "border-red-700/50 bg-white text-red-800 hover:bg-red-50",
};

const SIZES = { small: "px-2 py-1 text-xs", medium: "px-3 py-1.5 text-sm", large: "px-6 py-3 text-base" };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For links that should look like buttons. */
export function buttonClass({ variant = "secondary", size = "medium" }: ButtonLook = {}): string {
  return `inline-flex max-w-full items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium disabled:opacity-50 ${VARIANTS[variant]} ${SIZES[size]}`;
}

export function Button({ variant, size, className = "", ...rest }: ComponentProps<"button"> & ButtonLook): ReactNode {
  return <button type="button" className={`${buttonClass({ variant, size })} ${className}`} {...rest} />;
}

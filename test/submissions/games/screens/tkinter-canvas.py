from tkinter import *
from tkinter import messagebox

from logic import Board


class Game(Frame):
    def __init__(self, master):
        super().__init__(master)
        self.pack(side=TOP)
        self.button = Button(self, text="Start", command=self.start)
        self.button.pack()
        Button(self, text="Help", command=lambda: messagebox.showinfo("Help", "Use the arrows")).pack()

    def start(self):
        self.button.destroy()
        self.board = Board()
        self.canvas = Canvas(self, width=400, height=400)
        self.canvas.pack()
        for key in ("Left", "Right", "Up", "Down"):
            self.master.bind(f"<{key}>", self.press)
        self.draw()

    def press(self, event):
        self.board.move(event.keysym.lower())
        self.after(800, self.draw)

    def draw(self):
        for row, column, tile in self.board.cells():
            x, y = 100 * column, 100 * row
            self.canvas.create_rectangle(x, y, x + 100, y + 100, fill="tan")
            if tile:
                self.canvas.create_text(x + 50, y + 50, text=tile)


root = Tk()
Game(root)
root.mainloop()
